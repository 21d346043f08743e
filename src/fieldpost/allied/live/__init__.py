"""Allied as the club plays it: seats, views, letters and a seed that can be checked."""
