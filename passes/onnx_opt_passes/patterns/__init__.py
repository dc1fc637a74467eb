"""What rules share: ways to recognize a structure in the graph, and to build one."""
