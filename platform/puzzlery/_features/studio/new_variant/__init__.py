"""The guided page that makes a variant, and puts it on the schedule."""
