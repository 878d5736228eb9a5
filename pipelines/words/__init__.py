"""The words for what a player sees and does, and the playbooks that are written in them."""
