"""What a row can say. To say something new, widen it here, once for every faction."""
