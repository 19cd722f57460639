"""What each option is worth to each member, and how they vote."""
