"""The dashboard and the feedback pages."""
