"""Looking at models without changing them: `--inspect` and `--compare`."""
