"""The shapes on the wire, and reading them. Commands and views are defined with the rules."""
