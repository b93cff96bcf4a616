{{ strata.payloads(['id', 'name', 'tier']) }}
