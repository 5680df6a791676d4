"""Moving production: the review, the deploy and the way back."""
