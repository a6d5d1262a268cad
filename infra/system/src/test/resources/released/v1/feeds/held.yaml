key: [SKU]
snapshot: true
ignore: [exported_at]
