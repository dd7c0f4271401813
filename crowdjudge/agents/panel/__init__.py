"""The disagreement subgraph: two judges, compare, then think and judge on what they dispute."""
