"""What the API takes and gives. The server and `puzzlery.client` share these structs."""
