"""The score and rerank stages: putting the candidates in order."""
