"""What we know of each NetEpic Gold catalogue that its own text does not say."""
