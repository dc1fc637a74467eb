"""What each runtime has, what it gets wrong, and what things cost there."""
