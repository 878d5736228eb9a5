"""Playbooks at work: finding one by its name, testing it and fitting one. The value itself is in `words`."""
