key: [SKU]
ignore: [exported_at]
track-fields: true
