"""What every other folder needs: errors, jobs, arrays and random streams."""
