"""What happens when fighters act. A house rule lives beside the rule that it changes."""
