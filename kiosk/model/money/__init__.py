"""Money: what coins are worth, the credits that they buy, and the operator's meters."""
