name: peer
profile: peer
flags:
  send_anonymous_usage_stats: false
