"""The players' API. The floors below `_features` know no HTTP, so their routes are here."""
