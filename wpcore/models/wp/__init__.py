"""Win probability on first down: the prior, the labels and the trees."""
