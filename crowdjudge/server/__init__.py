"""The graphs as a service: LangGraph Studio, and a deployed endpoint."""
