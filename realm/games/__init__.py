"""Games and their people: members, seats, invitations and clearings."""
