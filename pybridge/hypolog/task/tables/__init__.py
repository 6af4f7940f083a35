"""Tables as a learning task: a relation for each column, and a relation for each foreign key."""
