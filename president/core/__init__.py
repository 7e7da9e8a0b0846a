"""What every layer uses: errors, translation, rate limits, metrics, tasks and child processes."""
