"""What the engines that read clauses share: mentions, mismatched roles, patterns and restatement."""
