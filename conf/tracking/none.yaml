defaults: [mlflow]
enabled: false
