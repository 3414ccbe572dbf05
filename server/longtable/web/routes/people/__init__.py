"""The routes that a profile uses: for itself, its tables and its clubs."""
