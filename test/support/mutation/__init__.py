"""Mutation testing of the rules: delete each guard in turn, and list those whose loss no test notices."""
