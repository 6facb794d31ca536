"""Who is at the cabinet: the roster, signing in and out, and signing a score."""
