"""The fitted model that training and statistics both give: its predictions and its file."""
