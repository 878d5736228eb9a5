"""The Lab: ready experiments, and building one of your own."""
