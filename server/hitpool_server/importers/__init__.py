"""From a file's bytes to rows, with no server. `worker.preview` is the way in.

Nothing is guessed or dropped in silence: a creature in the file becomes a row, or is skipped with a reason.
"""
