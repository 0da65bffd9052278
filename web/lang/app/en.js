export default {
  'push.about':
    'While the game is closed, this device can tell you when it’s your turn, when someone waits to be let in, and when a table opens in your circle.',
  'push.is_on': 'Notifications are on for this device.',
  'push.is_off': 'Notifications are off for this device.',
  'push.turn_on': 'Turn on notifications',
  'push.turn_off': 'Turn off notifications',
  'push.failed': 'This browser could not set up notifications. Try again, or use Chrome, Edge, Firefox or Safari.',
  'push.install':
    'To keep the game on your home screen, choose “Add to Home Screen” or “Install” in the browser’s menu.',
  'push.cannot.server': 'Whoever runs this server has turned notifications off.',
  'push.cannot.insecure':
    'Notifications need an address that begins with https. Ask whoever runs this server to set one up.',
  'push.cannot.home_screen':
    'On an iPhone or iPad, first tap Share in Safari, then “Add to Home Screen”. Open Pegs from the home screen, and turn notifications on there. It takes iOS 16.4 or later.',
  'push.cannot.old_ios': 'Notifications need iOS 16.4 or later. Update this device in Settings, if it allows that.',
  'push.cannot.browser': 'This browser has no notifications. Open the game in Chrome, Edge, Firefox or Safari.',
  'push.cannot.blocked':
    'Notifications from the game are blocked. Allow them in the settings of this browser or device, then come back here.',
  'push.your_turn': '{name}, it’s your turn',
  'push.nudged': '{name} has been nudged.',
  'push.not_nudged': '{name} gets no notifications. Try a call or a message.',
};
