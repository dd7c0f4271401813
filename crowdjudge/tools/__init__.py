"""What agents call: readers, the model gateway, text similarity and statistics."""
