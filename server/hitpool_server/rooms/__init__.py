"""Live rooms: decide, commit, fan out."""
