"""How a site presents itself: its name, colours, pictures and Markdown pages."""
