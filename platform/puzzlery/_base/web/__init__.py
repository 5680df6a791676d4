"""What routes share for reading requests and rendering pages."""
