const RING = 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18';

const PATHS = {
  good: `${RING}M8 12.5l2.8 2.8L16 9.5`,
  bad: `${RING}M9 9l6 6M15 9l-6 6`,
  info: `${RING}M12 11v5M12 8v.01`,
  warning: 'M12 4l9.5 16h-19zM12 10v4.5M12 17.2v.01',
  download: 'M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14',
  upload: 'M12 16V5M7.5 9L12 4.5 16.5 9M5 20h14',
  file: 'M6 3h8l4 4v14H6zM14 3v4h4M9.5 12h5M9.5 16h5',
  key: 'M7.5 12a4 4 0 1 0 0 8 4 4 0 0 0 0-8M10.5 13L20 4M16 8l3 3',
  signature: 'M3 16c4-1 7-7 6-10s-4 2-2 8 4 1 5-1 1 3 3 3 3-2 6-2M3 21h18',
  theme: 'M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z',
};

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
