"""From options to rows."""
