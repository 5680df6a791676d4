"""Word lists as a site changes them: cleaning, reports, decisions and players' own words."""
