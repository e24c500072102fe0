"""The scene editor: a draft that travels with the page until the moderator saves it."""
