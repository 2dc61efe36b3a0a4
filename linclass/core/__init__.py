"""What every part uses: messages, options, jobs, arrays and their products, and result tables."""
