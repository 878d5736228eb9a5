"""The Playbook tab of the Lab: writing a playbook, testing it, and finding one."""
