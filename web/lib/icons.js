/** The icons that several screens use, as paths for `icon`. */
export const ICONS = {
  close: 'M6 6l12 12M18 6 6 18',
  home: 'M3 11l9-8 9 8M5 10v10h5v-6h4v6h5V10',
  people: 'M9 4a3.5 3.5 0 1 0 .1 0M2 20q7-11 14 0M16 4q5 3.5 0 7M18 15q3 2 4 5',
  person: 'M12 4a3.5 3.5 0 1 0 .1 0M5 20q7-11 14 0',
  bot: 'M4 8h16v12H4zM12 8V4M9 12v1M15 12v1M9 17h6',
  circle: 'M7 4h10v5a5 5 0 0 1-10 0zM7 6H3q0 5 4 5M17 6h4q0 5-4 5M12 14v6M8 20h8',
  rules: 'M12 6Q8 3 3 5v14q5-2 9 1 4-3 9-1V5q-5-2-9 1v14',
  television: 'M3 5h18v12H3zM8 21h8',
  microphone: 'M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5 11a7 7 0 0 0 14 0M12 18v3',
  lock: 'M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3',
  globe: 'M12 3a9 9 0 1 0 .1 0M3 12h18M12 3q-7 9 0 18M12 3q7 9 0 18',
};
