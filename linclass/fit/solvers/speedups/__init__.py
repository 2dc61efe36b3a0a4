"""Short cuts that change no optimum. Each saves a fifth or more of the job that it names."""
