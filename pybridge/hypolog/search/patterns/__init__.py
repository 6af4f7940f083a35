"""Pattern languages: membership, inclusion, generation and the learners."""
