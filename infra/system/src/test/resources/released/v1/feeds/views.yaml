key: [SKU]
snapshot: true
views:
  fields:
    fields: [Price, 'In\Out', 'Depot, Bay']
  ignore:
    ignore: [exported_at, Price, 'Depot, Bay']
  normalize:
    ignore: [exported_at]
    normalize:
      Price: [round(2)]
      Email: [trim, lowercase]
      Since: ['date(MMM d, yyyy)']
  md5:
    fields: [Name]
    hash: md5
  composite:
    key: [SKU, 'Depot, Bay']
    fields: [Price]
    normalize:
      'Depot, Bay': [trim, lowercase]
      Price: [number]
