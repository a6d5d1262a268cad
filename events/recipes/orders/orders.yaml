key: [order]
snapshot: true
where: record.status != "draft"
omit: [card]
group: {into: lines, fields: [sku, qty]}
