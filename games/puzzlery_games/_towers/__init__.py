"""What SpellTower and Cube Clear share: words traced through tiles that clear and fall."""
