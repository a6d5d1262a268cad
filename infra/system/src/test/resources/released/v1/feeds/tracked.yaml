key: [SKU]
snapshot: true
ignore: [exported_at]
track-fields: true
