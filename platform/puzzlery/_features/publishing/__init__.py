"""What joins the site to a publisher's own: embedded games and webhooks."""
