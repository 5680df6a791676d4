"""Where designers change the rules: one folder for each of the studio's areas."""
