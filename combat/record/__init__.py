"""What makes a combat checkable: commitments, receipts and replay. No Django."""
