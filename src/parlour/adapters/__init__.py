"""The games as PettingZoo and OpenSpiel expect them. Both wrap the referee and repeat no rule."""
