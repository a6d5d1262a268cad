# Each target has its own key, and hears only of changes to its own fields.
views:
  accounts:
    key: [customer]
    fields: [billing_address]
    target:
      url: https://billing.example.com
      upsert: {method: PUT, path: "/accounts/{customer}", item: '{"address": record.billing_address}'}
  contacts:
    key: [email]
    fields: [customer, phone]
    target:
      url: https://mail.example.com
      upsert: {method: PUT, path: "/contacts/{email}", item: '{"company": record.customer, "phone": record.phone}'}
  opportunities:
    key: [quote]
    fields: [customer, amount]
    target:
      url: https://crm.example.com
      upsert:
        method: PUT
        path: /opportunities/{quote}
        item: '{"account": record.customer, "amount": decimal(record.amount)}'
